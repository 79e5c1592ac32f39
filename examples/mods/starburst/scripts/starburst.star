# An attack: a ring of stars opens around a robot, and they all close in on your head. maps/starfall.toml is a ride with it:
#
#     flinch starfall --mod examples/mods/starburst

STARS = 6
RADIUS = 1.6  # metres

def ring(origin, target, radius):
    """Returns the points of an upright ring above a robot, which faces its target."""
    middle = origin + vec(0, RADIUS, 0)
    side = unit(cross(eye(target) - origin, vec(0, 1, 0)))
    turns = [2 * math.pi * i / STARS for i in range(STARS)]
    return [middle + (side * math.cos(turn) + vec(0, math.sin(turn), 0)) * radius for turn in turns]

def burst(aim):
    # Each bolt keeps the aim's target and flight, so all arrive together, on the beat.
    for star in ring(aim.origin, aim.target, RADIUS):
        launch(aim, origin = star, damage = aim.damage / STARS)

def draw_rays(event):
    if event.attack not in ("starburst", "supernova") or not event.target:
        return
    for inner, outer in zip(ring(event.origin, event.target, 2 * RADIUS), ring(event.origin, event.target, 4 * RADIUS)):
        draw_beam(inner, outer, colour = "amber", radius = 0.25, seconds = 0.6)

attack("starburst", [burst])
attack("supernova", [burst, ".", "blade", ".", burst])  # A step may also be a rest, or any other attack.
on_seen("attack_launch", draw_rays)
