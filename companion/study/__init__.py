"""Running, analysing and simulating the study of Leite et al. Its interface is `chess-buddy study`."""
