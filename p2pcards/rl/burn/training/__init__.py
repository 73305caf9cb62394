"""How the expert's network is trained: by temporal differences, in games against itself."""
