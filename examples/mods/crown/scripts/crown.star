# A mode in which each second with the crown is a point. It is heavy, and everyone can see who wears it:
#
#     flinch serve plaza --mod examples/mods/crown --mode crown --bots 3

component("crown", at = vec(), wearer = nobody)  # on the match's entity
component("reign", ticks = 0)  # on each player who has worn it

def begin():
    add(match_entity(), "crown", at = base().at)

def tick():
    crown = match_entity().crown
    if alive(crown.wearer):
        crown.at = crown.wearer.place.at
        add(crown.wearer, "reign").ticks += 1
    elif crown.wearer != nobody:
        crown.wearer = nobody
        if not trace(crown.at + vec(0, 1, 0), crown.at - vec(0, 1, 0)).hit:  # It would be out of reach.
            crown.at = base().at
    else:
        for player in entities("player", near = crown.at, radius = 1.5):
            if alive(player):
                crown.wearer = player
                announce("{player} has the crown", player = player)
                return

def seconds(player):
    return player.reign.ticks // ticks(1) if player.reign else 0

def wears_crown(player):
    crown = match_entity().crown  # In another mode, there is none.
    return crown != None and player != nobody and crown.wearer == player

def status(player):
    return "Stay alive" if wears_crown(player) else "Take the crown"

def objectives(player):
    return [] if wears_crown(player) else [{"label": "Crown", "at": match_entity().crown.at}]

def weigh_down(player, factors):
    if wears_crown(player):
        factors.speed = 0.8

def draw_crown():
    crown = match_entity().crown
    if not crown or wears_crown(viewer()):
        return
    middle = crown.at + vec(0, 1 + 0.1 * math.sin(2 * frame_time()), 0)
    if crown.wearer:
        middle = frame_place(crown.wearer).at + vec(0, 2, 0)
    draw_shape("cylinder", middle, colour = "gold", size = 0.4, height = 0.1, glow = 0.5)
    for i in range(6):
        point = middle + heading(frame_time() + i * math.pi / 3) * 0.18
        draw_shape("cylinder", point + vec(0, 0.1, 0), colour = "gold", size = 0.04, height = 0.16, glow = 0.5)
        draw_shape("ball", point + vec(0, 0.2, 0), colour = "gold", size = 0.08, glow = 2)

mode(
    "crown",
    title = "Crown",
    about = "Each second with the crown is a point.",
    versus = True,
    goal = 30,
    columns = [{"title": "Seconds", "value": seconds}],
    begin = begin,
    tick = tick,
    status = status,
    objectives = objectives,
)
modifier("weight", weigh_down)
on_frame(draw_crown)
