"""How much of a claimed reaction the clocks allow."""

from dataclasses import dataclass

from p2pcards_protocol.play import Play

MOST_LATE_DRAW_S = 0.25
MOST_UPLINK_S = 0.25
MOST_ERROR_S = 0.25
_STAMP_SLACK_S = 0.002
_LONGEST_S = 86_400.0


@dataclass(frozen=True, slots=True)
class Showing:
    """When the host sent a card, and when it was to show."""

    sent_at: float
    shown_at: float
    is_rerun: bool = False
    """Some players saw the card under another host, at a time that this one cannot check."""


@dataclass(frozen=True, slots=True)
class Reaction:
    seconds: float | None
    """None for a claim that is void."""
    doubts: tuple[str, ...] = ()


def judge(play: Play, showing: Showing, arrived_at: float) -> Reaction:
    """The reaction that counts. The host's own times bound what may be claimed."""
    claimed_s = play.pressed - play.drawn
    if claimed_s < 0:
        return Reaction(None, ("pressed_before_drawn",))
    if showing.is_rerun:
        return Reaction(min(claimed_s, _LONGEST_S))

    doubts = []
    if play.error_s is not None:
        slack_s = min(max(0.0, play.error_s), MOST_ERROR_S) + _STAMP_SLACK_S
        if play.drawn < showing.sent_at - slack_s:
            doubts.append("drawn_before_sent")
        if play.pressed > arrived_at + slack_s:
            doubts.append("pressed_after_arrival")

    # A wrong clock moves both stamps alike, so slide them into the possible span, not squeeze.
    seconds = min(claimed_s, arrived_at - showing.sent_at)
    drawn_at = min(max(play.drawn, showing.sent_at), arrived_at - seconds)
    unforgiven_draw_s = max(0.0, drawn_at - showing.shown_at - MOST_LATE_DRAW_S)
    unforgiven_uplink_s = max(0.0, arrived_at - drawn_at - seconds - MOST_UPLINK_S)
    if unforgiven_draw_s:
        doubts.append("drawn_too_late")
    if unforgiven_uplink_s:
        doubts.append("sent_too_late")
    return Reaction(seconds + unforgiven_draw_s + unforgiven_uplink_s, tuple(doubts))
