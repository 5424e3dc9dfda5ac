10 REM Nothing in the text shows that the address is the value table's
20 N=7:INPUT P:T=DPEEK(P)
30 ? HEX$(PEEK(T+2));HEX$(PEEK(T+3))
40 POKE T+3,$42:? N
50 MOVE T+2,1536,6:N=0:MOVE 1536,T+2,6:? N
60 FOR I=0 TO 8:READ B:POKE 1600+I,B:NEXT I:DPOKE 1602,T+3
70 DATA 104,238,0,0,96,0,0,0,0
80 X=USR(1600):? N
