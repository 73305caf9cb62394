"""Write the playthroughs anew: python -m tests.playthroughs."""

from tests.playthroughs.playing import PLAYTHROUGHS, path_of, play

for name, playthrough in PLAYTHROUGHS.items():
    path_of(name).write_text(play(playthrough), encoding="utf-8", newline="\n")
