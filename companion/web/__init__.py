"""The pages for the child, the operator and the teacher, and their server."""
