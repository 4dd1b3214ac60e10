---
palabra: Lighthouse
prohibidas: [beam, coast, ships, tower]
---
palabra: Crème brûlée
prohibidas: [custard, burnt sugar, torch, spoon]
---
palabra: Route 66
prohibidas: [highway, America, no, 1.10]
---
palabra: Hammock
prohibidas: [swing, nap, trees, rope]
