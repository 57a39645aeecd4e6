"""Find the answer in a reply that is more than a clean list of moves."""
