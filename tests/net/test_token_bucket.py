import trio

from p2pcards.net.token_bucket import TokenBucket


async def test_a_burst_is_allowed_and_then_the_rate(autojump_clock):
    bucket = TokenBucket(burst=3, per_s=2)
    assert [bucket.spend() for _ in range(4)] == [True, True, True, False]
    await trio.sleep(1)
    assert [bucket.spend() for _ in range(3)] == [True, True, False]


async def test_a_long_rest_saves_up_no_more_than_one_burst(autojump_clock):
    bucket = TokenBucket(burst=3, per_s=2)
    await trio.sleep(100)
    assert not bucket.spend(4)
    assert bucket.spend(3)


async def test_what_is_overspent_is_waited_for(autojump_clock):
    bucket = TokenBucket(burst=3, per_s=2)
    await bucket.spend_or_wait(3)
    assert trio.current_time() == 0
    await bucket.spend_or_wait(5)
    assert trio.current_time() == 2.5
