# The buddy's levels. A move's log-odds are its appeal to a beginner divided by `temperature`, plus `care`
# times its winning chances by a search of `depth` half-moves.
1: {temperature: 1.5}
2: {temperature: 1.0}
3: {temperature: 0.65}
4: {temperature: 0.6, depth: 2, care: 2}
5: {temperature: 0.6, depth: 3, care: 4}
6: {temperature: 0.6, depth: 4, care: 7}
7: {temperature: 0.6, depth: 4, care: 12}
8: {temperature: 0.6, depth: 5, care: 20}
9: {temperature: 0.6, depth: 6, care: 32}
10: {temperature: 0.6, depth: 7, care: 55}
