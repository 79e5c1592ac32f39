def begin_attack():
    run(0.1)
    start_attack("starburst", me(), origin = vec(0, 1.5, -15), damage = 12)
    run(0.7)
    expect_equal(len(entities("bolt")), 6)

def test_the_stars_hit_a_player_who_stands_still():
    begin_attack()
    run(1.5)
    expect_equal(me().health.now, 88)

def test_a_lean_dodges_them_all():
    begin_attack()
    move(lean = 1)
    run(1.5)
    expect_equal(me().health.now, 100)
    expect_true(events("dodge"))
