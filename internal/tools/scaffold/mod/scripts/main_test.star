# `flinch test` runs each function whose name begins with test_, in a new match on a wide floor.

load("main.star", "REWARD")

def test_a_kill_gives_back_health():
    hurt(me(), 99)
    dummy(vec(0, 0, -5), health = 10)
    hold("fire", seconds = 1)
    expect_equal(me().health.now, min(1 + REWARD, me().health.max))
    expect_equal(me().tally.rewards, 1)
    expect_equal(len(events("reward")), 1)

def test_the_hud_shows_the_rewards():
    run(seconds = 0.5)
    expect_in("REWARDS OF +%d" % REWARD, hud_texts())
