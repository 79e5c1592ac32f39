# A gun whose shot jumps on from robot to robot. Press 4 to draw it:
#
#     flinch plaza --mod examples/mods/lightning

DAMAGE = 45
JUMPS = 3
REACH = 9  # metres that it can jump
BLUE = "#4d7dff"

event("arc", start = vec(), end = vec())

def shoot(player, origin, direction):
    met = hitscan(player, origin, direction, DAMAGE, range = 60)
    muzzle = origin + direction * 0.9 + cross(direction, vec(0, 0.2, 0)) - vec(0, 0.17, 0)
    emit("arc", start = muzzle, end = met.at)

    struck = [met.entity]
    at = met.at
    for _ in range(JUMPS if met.hit else 0):
        robot = nearest_robot(at - direction * 0.1, struck)
        if not robot:
            return
        struck.append(robot)
        head = eye(robot)
        emit("arc", start = at, end = head)
        hurt(robot, DAMAGE, by = player, origin = at)
        at = head

def nearest_robot(at, struck):
    robots = [r for r in entities("enemy", near = at, radius = REACH) if r not in struck and sees(at, eye(r))]
    return min(robots, key = lambda r: distance(at, eye(r))) if robots else None

def draw_arc(arc):
    """Draws a line of eight pieces, whose joints stray from the straight way."""
    way = arc.end - arc.start
    last = arc.start
    for i in range(1, 9):
        phase = now() + 2.4 * i * i
        stray = vec(math.sin(phase), math.cos(1.7 * phase), math.sin(2.3 * phase)) * length(way) * 0.002 * i * (8 - i)
        joint = arc.start + way * (i / 8) + stray
        draw_beam(last, joint, colour = BLUE, radius = 0.03 + 0.02 * min(i, 5), seconds = 0.3)
        last = joint
    draw_glow(arc.end, colour = BLUE, radius = 0.5, seconds = 0.3)
    draw_light(arc.end, colour = BLUE, seconds = 0.3)

weapon("lightning", slot = 4, shoot = shoot, damage = DAMAGE, interval = 0.6, magazine = 6, recoil = math.radians(2), colour = BLUE)
on_seen("arc", draw_arc)
