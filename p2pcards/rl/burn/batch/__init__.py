"""Many games of Burn at once, on arrays, compiled by numba.

This is a second statement of the rules, and of `BurnEncoding`. It is the only one, and a test
holds it equal to the first, move for move.
"""
