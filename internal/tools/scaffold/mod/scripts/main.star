# Each kill gives the player back some health. Save this file while you play, and the game follows.

REWARD = 15  # health

# Globals are frozen. Whatever changes during a match belongs in a component, so that servers and replays have it.
component("tally", rewards = 0)
event("reward", player = nobody)
shown = setting("shown", True, label = "Show the rewards")

def equip(e):
    if not e.player.tally:
        add(e.player, "tally")
        announce("Each kill gives back %d health" % REWARD)

def reward(kill):
    if kill.by.tally:
        kill.by.tally.rewards += 1
        heal(kill.by, REWARD)
        emit("reward", player = kill.by)

# This runs on each player's machine, and only reads the match.
def draw():
    if shown() and viewer().tally:
        draw_readout(viewer().tally.rewards, "Rewards of +%d" % REWARD, colour = "mint")

on("join", equip)
on("kill", reward)
widget(draw, h = 42)
