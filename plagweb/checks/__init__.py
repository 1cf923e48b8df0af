"""Jobs, tasks, stored matches and the revisions scored from them."""
