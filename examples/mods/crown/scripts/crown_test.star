def take_crown(player):
    player.place.at = match_entity().crown.at
    run(0.1)

def test_wearing_the_crown_wins():
    start(mode = "crown", goal = 2)
    rival = join()
    take_crown(me())
    expect_equal(outcome(me()), "undecided")
    run(2)
    expect_equal([outcome(me()), outcome(rival)], ["won", "lost"])

def test_it_drops_where_its_wearer_dies():
    start(mode = "crown")
    take_crown(me())
    move(forward = 1)
    run(2)
    hurt(me(), 1000)
    run()
    expect_equal(match_entity().crown.wearer, nobody)
    expect_equal(match_entity().crown.at, me().place.at, within = 0.2)

def test_other_modes_have_no_crown():
    run(0.1)
    expect_equal(match_entity().crown, None)
