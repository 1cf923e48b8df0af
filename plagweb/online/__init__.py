"""Online providers: their settings, and the searches that join a report after the local check."""
