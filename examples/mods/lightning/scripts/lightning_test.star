def fire_at(target):
    hold("weapon_4")
    run(0.5)
    look_at(eye(target) - vec(0, 0.5, 0))
    hold("fire")

def robots_at(*places):
    robots = [spawn_enemy("rifleman", at) for at in places]
    for robot in robots:
        order(robot, stay = True, ceasefire = True)
    return robots

def test_it_jumps_three_times_at_most():
    robots = robots_at(*[vec(4 * i, 0, -10) for i in range(5)])
    fire_at(robots[0])
    expect_equal([r.health.now < r.health.max for r in robots], [True, True, True, True, False])
    expect_equal(len(events("arc")), 4)

def test_it_does_not_jump_far():
    near, far = robots_at(vec(0, 0, -10), vec(15, 0, -10))
    fire_at(near)
    expect_true(near.health.now < near.health.max)
    expect_equal(far.health.now, far.health.max)
