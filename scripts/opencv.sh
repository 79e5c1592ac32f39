# shellcheck shell=sh
# The other scripts read this one to find OpenCV 4 and its cascades.

# Homebrew keeps version 4 in a keg of its own, where pkg-config does not look.
keg=$(brew --prefix opencv@4 2>/dev/null) || keg=''
[ -z "$keg" ] || export PKG_CONFIG_PATH="$keg/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"

# has_opencv is true only for version 4, which gocv needs.
has_opencv() { pkg-config --exists opencv4 2>/dev/null; }

# installed_cascades prints the folder in which the system keeps OpenCV's Haar cascades, and fails if there is none.
installed_cascades() (
	prefix=$(pkg-config --variable=prefix opencv4 2>/dev/null) || prefix=''
	IFS=:
	data_dirs=${prefix:+$prefix/share:}${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
	for data in $data_dirs; do
		for folder in "$data"/opencv*/haarcascades; do
			[ -f "$folder/haarcascade_frontalface_alt2.xml" ] && echo "$folder" && return
		done
	done
	return 1
)
