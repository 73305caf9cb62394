"""One module for each command. They import what is slow only once they run, to keep help quick."""
