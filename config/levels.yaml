# The buddy's levels. A move's log-odds are the sum of:
# - its appeal to a beginner, divided by `temperature`;
# - `carelessness` times the winning chances that it loses at a glance. A temperature under 1 favours the
#   moves that beginners like most, which also removes blunders; this puts the tempting ones back;
# - `oversight` times the share of a knight that it loses or misses at a glance, up to a whole one. So a
#   small piece is overlooked sooner than a queen;
# - `care` times the winning chances that it keeps, by a search of `depth` half-moves.
# Only the automatic level goes under 1.
0.2: {temperature: 1.0, oversight: 9}
0.4: {temperature: 1.0, oversight: 7}
0.6: {temperature: 1.0, oversight: 5}
0.8: {temperature: 1.0, oversight: 3}
1: {temperature: 1.2, carelessness: 2.2}
2: {temperature: 0.85, carelessness: 2.2}
3: {temperature: 0.65, carelessness: 2.1}
4: {temperature: 0.6}
5: {temperature: 0.6, depth: 2, care: 3}
6: {temperature: 0.6, depth: 3, care: 6}
7: {temperature: 0.6, depth: 4, care: 10}
8: {temperature: 0.6, depth: 5, care: 17}
9: {temperature: 0.6, depth: 6, care: 30}
10: {temperature: 0.6, depth: 7, care: 55}
