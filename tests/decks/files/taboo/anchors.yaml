defaults: &usual
  difficulty: easy
cards:
  - <<: *usual
    answer: Lighthouse
    taboo: [beam, coast, ships, tower]
  - <<: *usual
    answer: Crème brûlée
    taboo: [custard, burnt sugar, torch, spoon]
  - <<: *usual
    answer: Route 66
    taboo: [highway, America, no, 1.10]
  - <<: *usual
    answer: Hammock
    taboo: [swing, nap, trees, rope]
