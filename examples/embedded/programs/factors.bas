10 REM Prints a number's prime factors.
20 INPUT "",N:D=2
30 WHILE D*D<=N
40   IF N MOD D=0
50     PRINT D;" ";:N=N DIV D
60   ELSE
70     D=D+1
80   ENDIF
90 WEND
100 PRINT N
