"""One program at a table: drives the table with the network and the data folder."""
