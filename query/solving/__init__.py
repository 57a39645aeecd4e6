"""What every solver provides, and the questions that follow from it."""
