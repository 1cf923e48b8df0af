"""Courses, rosters, assignments, submissions and imports."""
