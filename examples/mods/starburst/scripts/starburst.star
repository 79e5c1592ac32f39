# An attack: a ring of stars opens around a robot, and they all close in on your head. maps/starfall.toml is a ride with it:
#
#     flinch starfall --mod examples/mods/starburst

STARS = 6
RADIUS = 1.6  # metres

def ring(middle, toward):
    """Returns the points of an upright ring that faces another point."""
    side = unit(cross(toward - middle, vec(0, 1, 0)))
    turns = [2 * math.pi * i / STARS for i in range(STARS)]
    return [middle + (side * math.cos(turn) + vec(0, 1 + math.sin(turn), 0)) * RADIUS for turn in turns]

def burst(aim):
    # Each bolt keeps the aim's target and flight, so all arrive together, on the beat.
    for star in ring(aim.origin, eye(aim.target)):
        launch(aim, origin = star, damage = aim.damage / STARS)

def draw_ring(event):
    if event.attack not in ("starburst", "supernova") or not event.target:
        return
    stars = ring(event.origin, eye(event.target))
    for i, star in enumerate(stars):
        draw_glow(star, colour = "gold", radius = 0.5, seconds = 0.8)
        draw_beam(star, stars[(i + 2) % STARS], colour = "gold", radius = 0.05, seconds = 0.8)

attack("starburst", [burst])
attack("supernova", [burst, ".", "blade", ".", burst])  # A step may also be a rest, or any other attack.
on_seen("attack_launch", draw_ring)
