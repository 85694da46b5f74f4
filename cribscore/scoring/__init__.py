"""The show, the play, and the tables derived from them."""
