"""Why a game went as it did, worked out from its record for one player."""
