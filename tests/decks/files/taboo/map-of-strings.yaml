Lighthouse: beam, coast, ships, tower
Crème brûlée: custard, burnt sugar, torch, spoon
Route 66: highway, America, no, 1.10
Hammock: swing, nap, trees, rope
