"""Chess: the rules, the engine, the opponent and the coach. Importing this loads none of them."""
