"""People, roles, invitations and the audit log."""
