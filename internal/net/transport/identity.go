package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/base/textfile"
)

const fingerprintPrefix = "SHA256:"

// Identity returns the server's key, which it makes and keeps in a file if there is none. It never replaces a file.
func Identity(file string) (tls.Certificate, error) {
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		if err := writeKey(file); err != nil {
			return tls.Certificate{}, fmt.Errorf("%s: cannot keep the server's key: %w", file, cause(err))
		}
	}
	data, err := textfile.Read(file, 1)
	if err != nil {
		return tls.Certificate{}, err
	}
	if block, _ := pem.Decode([]byte(textfile.Decode(data))); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return selfSign(key), nil
		}
	}
	return tls.Certificate{}, fmt.Errorf("%s: the server's key is damaged: restore the file, or delete it to get a new key, of which players will be warned", file)
}

// NewIdentity returns a key that is kept nowhere.
func NewIdentity() tls.Certificate { return selfSign(newKey()) }

func newKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // the system's randomness never fails
	return key
}

// selfSign wraps a key in a self-signed certificate. Clients look at the key alone, so the certificate says nothing
// else.
func selfSign(key ed25519.PrivateKey) tls.Certificate {
	var blank x509.Certificate
	der, _ := x509.CreateCertificate(rand.Reader, &blank, &blank, key.Public(), key) // nothing in it could fail
	leaf, _ := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

func fingerprint(c *x509.Certificate) string {
	sum := sha256.Sum256(c.RawSubjectPublicKeyInfo)
	return fingerprintPrefix + base64.RawStdEncoding.EncodeToString(sum[:])
}

// writeKey puts a new key, which only its owner can read, in place once it is all on the disk.
func writeKey(file string) error {
	der, err := x509.MarshalPKCS8PrivateKey(newKey())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(file), "."+filepath.Base(file)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	err = pem.Encode(temp, &pem.Block{Type: "PRIVATE KEY", Bytes: der})
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// Of two servers that start at once, the first to make the link gives both their key.
	if err := os.Link(temp.Name(), file); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(temp.Name(), file) // the file system has no links
}
