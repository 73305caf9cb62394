"""Links between peers. It knows nothing of tables or cards."""
