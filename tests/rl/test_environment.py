import copy
import subprocess
import sys
from random import Random

import pytest

from p2pcards import BadRules, IllegalMove, env, new_game, new_record, new_turn
from tests.games.cases import CASES
from tests.games.support import TABLES, table_id

checks = pytest.importorskip("pettingzoo.test")
every_table = pytest.mark.parametrize("table", TABLES, ids=table_id)
WAIT, FLIP, TAP = range(3)


def allowed(seen):
    return seen["action_mask"].nonzero()[0].tolist()


def plain(seen):
    return seen["observation"].tolist(), allowed(seen)


def random_steps(cards, seed):
    """Yields before each step of a live agent."""
    rng = Random(seed)
    cards.reset(seed)
    while not cards._game.over:
        yield cards.agent_selection
        actions = allowed(cards.last()[0])
        is_calm = cards._game.realtime and rng.random() < 0.9
        cards.step(actions[0] if is_calm else rng.choice(actions))


@pytest.mark.filterwarnings("ignore::UserWarning")  # of dicts and empty masks, as in its own games
@every_table
def test_it_passes_pettingzoos_own_tests(table):
    checks.api_test(env(*table), num_cycles=100)
    checks.api_test(env(*table, max_moves=20))
    checks.seed_test(lambda: env(*table), num_cycles=100)


@every_table
def test_an_observation_is_the_same_whatever_the_hidden_cards_are(table):
    cards, case = env(*table, max_moves=60), CASES[table[0]]
    for _ in random_steps(cards, 1):
        game = cards._game
        for seat, agent in enumerate(cards.agents):
            true, state = plain(cards.observe(agent)), game.state()
            for hidden in (*case.face_down(state), *case.held(state, seat)):
                hidden[:] = ["3S" if card[0] == "2" else "2S" for card in hidden]
            cards._game = game.from_state(game.rules, state)
            assert plain(cards.observe(agent)) == true
            cards._game = game


@every_table
def test_every_action_in_a_mask_can_be_taken_and_no_other(table):
    cards, rng = env(*table, max_moves=25), Random(0)
    for agent in random_steps(cards, 2):
        before = plain(cards.observe(agent))
        masked = sorted(set(range(-1, cards.action_space(agent).n + 1)) - set(before[1]))
        for action in (None, rng.choice(masked)):
            with pytest.raises(IllegalMove, match="masked"):
                cards.step(action)
        assert plain(cards.observe(agent)) == before
        for choice in cards._choices.values():
            if hasattr(choice, "do"):
                cards._game.copy().apply(choice)
        assert [other for other in cards.agents if allowed(cards.observe(other))] == [agent]


def test_a_seed_deals_as_new_game_does_and_decides_later_deals():
    deals = []
    for cards in (env("burn"), env("burn")):
        cards.reset(seed=7)
        assert cards._game.state() == new_game("burn", seed=7).state()
        cards.reset()
        deals.append(cards._game.state())
    assert deals[0] == deals[1] != new_game("burn", seed=7).state()


def test_a_copy_goes_on_alike():
    cards = env("egyptian", 3)
    cards.reset(seed=1)
    twin = copy.deepcopy(cards)
    for _ in range(50):
        seen = cards.last()[0]
        assert (twin.agent_selection, plain(twin.last()[0])) == (cards.agent_selection, plain(seen))
        cards.step(allowed(seen)[0])
        twin.step(allowed(seen)[0])


@pytest.mark.parametrize(("max_moves", "is_stopped"), [(10_000, False), (12, True)])
def test_rewards_go_by_place_and_add_up_to_nothing(max_moves, is_stopped):
    cards = env("burn", 3, max_moves=max_moves)
    list(random_steps(cards, 3))
    rewards = []
    for _, place in zip(cards.agent_iter(), cards._game.places, strict=True):
        _, reward, terminated, truncated, info = cards.last()
        assert (terminated, truncated, info) == (not is_stopped, is_stopped, {"place": place})
        rewards.append((place, reward))
        cards.step(None)
    assert sum(reward for _, reward in rewards) == 0
    assert is_stopped or sorted(rewards) == [(1, 1), (2, 0), (3, -1)]


def test_after_each_card_every_seat_is_asked_in_an_order_that_the_seed_decides():
    cards, orders = env("egyptian", 3), set()
    for seed in range(40):
        cards.reset(seed)
        assert (cards.agent_selection, allowed(cards.last()[0])) == ("player_0", [FLIP, TAP])
        cards.step(FLIP)
        asked = []
        while allowed(cards.last()[0]) == [WAIT, TAP]:
            asked.append(cards.agent_selection)
            cards.step(WAIT)
        assert (sorted(asked), cards.agent_selection) == (cards.agents, "player_1")
        orders.add(tuple(asked))
    assert len(orders) == 6


def test_the_first_tap_on_a_pattern_ends_the_race():
    cards = env("egyptian", 3)
    cards.reset(seed=0)
    while not cards._game.contested():
        cards.step(allowed(cards.last()[0])[0])
    quickest = cards.agent_selection
    cards.step(TAP)
    assert (cards.agent_selection, allowed(cards.last()[0])) == (quickest, [FLIP, TAP])
    assert cards._game.pile == []


@every_table
def test_as_a_strategy_a_policy_sees_and_does_what_it_would_in_the_environment(table):
    cards, shown, compared = env(*table, max_moves=60), [], 0

    def policy(seen):
        shown.append(plain(seen))
        return allowed(seen)[-1 if sum(shown[-1][0]) % 7 == 0 else 0]

    strategy = cards.as_strategy(policy)
    cards.reset(seed=4)
    for agent in cards.agent_iter(150):
        game = cards._game
        if game.over:
            break
        seen, moves = cards.observe(agent), cards._moves
        is_after_a_foul = WAIT in allowed(seen) and game.realtime and "card" not in game.last()
        if not cards._picks:
            shown.clear()
            move = strategy(new_turn(game, cards.agents.index(agent)))
        if game.realtime and (is_after_a_foul or FLIP in allowed(seen)):
            cards.step(allowed(seen)[0])  # a table asks these together with the race
            continue
        assert plain(seen) in shown
        before = game.copy()
        cards.step(policy(seen))
        if cards._moves == moves + 1 and game.last()["do"] not in ("collect", "stop"):
            before.apply(move)
            assert before.state() == game.state()
            compared += 1
    assert compared


def test_a_policy_refuses_a_table_that_it_was_not_made_for():
    strategy = env("burn").as_strategy(lambda seen: allowed(seen)[0])
    with pytest.raises(ValueError, match=r"made for env\('burn', 2.*is env\('burn', 3"):
        strategy(new_turn(new_game("burn", 3), 0))


def test_the_largest_table_keeps_within_its_space():
    for name in ("burn", "egyptian"):
        cards = env(name, 2, {"decks": 16}, max_moves=60)
        for agent in random_steps(cards, 0):
            assert cards.observation_space(agent).contains(cards.observe(agent))


def test_bad_arguments_are_refused(third_game):
    with pytest.raises(BadRules, match="2 to 48"):
        env("burn", 1)
    with pytest.raises(ValueError, match="at least 1"):
        env("burn", max_moves=0)
    with pytest.raises(NotImplementedError, match="burn and egyptian"):
        env("tricks")


def test_without_the_extra_only_calling_it_fails_and_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; from p2pcards import *; env('burn')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith('env needs pettingzoo. Install p2pcards with its "rl" extra.\n')


@every_table
def test_memory_follows_todays_numbers_and_a_seated_policy_is_given_the_same(table):
    plain_cards, cards = env(*table, max_moves=60), env(*table, max_moves=60, memory=True)
    record, shown = new_record(table[0], cards.possible_agents, table[2], seed=1), []

    def policy(seen):
        shown.append(seen["observation"].tolist())
        return allowed(seen)[0]

    for agent, _ in zip(random_steps(cards, 1), random_steps(plain_cards, 1), strict=True):
        seen, without = (each.observe(agent) for each in (cards, plain_cards))
        assert cards.observation_space(agent).contains(seen)
        assert seen["observation"].tobytes().startswith(without["observation"].tobytes())
        if cards._moves > len(record.moves) + 1:  # the table has made a move of its own
            return
        if cards._moves > len(record.moves):
            record = record.with_moves([cards._game.last()])
        is_after_a_foul = (cards._game.last() or {}).get("do") == "tap"  # a table asks nobody then
        if cards._moves % 7 == 0 and not (cards._picks or is_after_a_foul):
            shown.clear()
            cards.as_strategy(policy)(new_turn(record, cards._seats[agent], seed=0))
            assert shown[0] == seen["observation"].tolist()


def test_a_seat_remembers_the_pile_that_a_rival_took():
    cards = env("burn", memory=True)
    for _ in random_steps(cards, 1):
        game = cards._game
        if "took" in (last := game.last() or {}):
            known, ruled_out = cards.last()[0]["observation"][-26:].reshape(2, 13)
            held = [*map(len, game.hands[last["player"]].held.of_rank)]
            assert (known.sum(), ruled_out.max()) == (last["took"], 3)
            assert all(held[rank] == known[rank] for rank in ruled_out.nonzero()[0])
            return
    pytest.fail("Nobody took the pile.")


def test_it_renders_the_view_of_the_agent_that_is_to_act():
    cards = env("burn", render_mode="ansi")
    cards.reset(seed=1)
    own, hidden = (" ".join(cards._game.own_cards(seat)[0]) for seat in (0, 1))
    assert own in cards.render()
    assert hidden[:2] not in cards.render()
    assert env("burn").render() is None
    with pytest.raises(ValueError, match="render_mode"):
        env("burn", render_mode="human")
