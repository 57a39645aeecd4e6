"""Find the answer in a reply. Nothing here plays a move, or knows whether one is legal."""
