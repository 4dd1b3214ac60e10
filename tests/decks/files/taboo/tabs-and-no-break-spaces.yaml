title: Holiday
cards:
	- word: Lighthouse
	  taboo: [beam, coast, ships, tower]
	- word: Crème brûlée
	  taboo: [custard, burnt sugar, torch, spoon]
	- word: Route 66
	  taboo: [highway, America, no, 1.10]
	- word: Hammock
	  taboo: [swing, nap, trees, rope]
