"""The experiments and applications that Hoey's slides name. They give no settings, so these are ours."""
