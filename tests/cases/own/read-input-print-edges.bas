2 REM READ, INPUT and PRINT with odd operands
10 TRAP 30000
20 DIM A$(10),B$(10),C$(200),N(3)
30 ? "30:";:RESTORE 20000:READ A,B,C,D:? A,B,C,D
40 ? "40:";:READ A:? A
50 ? "50:";:READ A$:? "[";A$;"]"
60 ? "60:";:READ A:? A
70 ? "70:";:READ A$:? "[";A$;"]"
80 ? "80:";:RESTORE 20010:READ A$,B$:? "[";A$;"][";B$;"]";PEEK(182);" ";DPEEK(183)
90 ? "90:";:READ A$,B$:? "[";A$;"][";B$;"]";PEEK(182);" ";DPEEK(183)
100 ? "100:";:READ A$,B$:? "[";A$;"][";B$;"]";PEEK(182);" ";DPEEK(183)
110 ? "110:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
120 ? "120:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
130 ? "130:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
140 ? "140:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
150 ? "150:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
160 ? "160:";:READ A$:? "[";A$;"]";PEEK(182);" ";DPEEK(183)
170 ? "170:";:? PEEK(182);" ";DPEEK(183)
180 ? "180:";:READ A:? A
190 ? "190:";:RESTORE 20005:? PEEK(182);" ";DPEEK(183)
200 ? "200:";:RESTORE 32767:READ A
210 ? "210:";:RESTORE 32768
220 ? "220:";:RESTORE -1
230 ? "230:";:RESTORE :? DPEEK(183):READ A:? A,PEEK(182),DPEEK(183)
240 ? "240:";:POKE 182,3:READ A:? A
250 ? "250:";:DPOKE 183,20030:POKE 182,0:READ A$:? A$
260 ? "260:";:RESTORE #TABLE:READ A$:? A$,DPEEK(183)
270 ? "270:";:RESTORE #NOWHERE
280 ? "280:";:RESTORE 20000:POKE 182,50:READ A$:? "[";A$;"]",PEEK(182),DPEEK(183)
290 ? "290:";:A=7:B=8:INPUT A,B:? A,B
300 ? "300:";:INPUT A,B:? A,B
310 ? "310:";:INPUT A,B:? A,B
320 ? "320:";:INPUT A:? A
330 ? "330:";:INPUT A$:? "[";A$;"]"
340 ? "340:";:INPUT A$,B$:? "[";A$;"][";B$;"]"
350 ? "350:";:INPUT A,A$:? A;"[";A$;"]"
360 ? "360:";:INPUT A,A$:? A;"[";A$;"]"
370 ? "370:";:INPUT A,B:? A,B
380 ? "380:";:INPUT A,B:? A,B
390 ? "390:";:INPUT A:? A
400 ? "400:";:INPUT A:? A
410 ? "410:";:INPUT "X";A$:? "[";A$;"]"
420 ? "420:";:INPUT "NAME ",A$:? "[";A$;"]"
430 ? "430:";:? "PROMPT";:INPUT #16,A$:? "[";A$;"]"
440 ? "440:";:? "PROMPT";:INPUT #16;A,B:? A,B
450 ? "450:";:INPUT "TWO",A,B:? A,B
460 ? "460:";:INPUT "TWO";A,B:? A,B
470 ? "470:";:INPUT U$
480 ? "480:";:INPUT A$:? A$
490 ? "490:";:? :INPUT C$:? LEN(C$);C$
500 ? "500:";:? :INPUT C$:? LEN(C$);C$
510 ? "510:";:GET A,B:? A,B
520 ? "520:";:OPEN #1,4,0,"K:":INPUT #1,A$:? A$:GET #1,A:? A
530 ? "530:";:INPUT #1;A,B:? A,B:CLOSE #1
540 ? "540:";:OPEN #1,12,0,"E:":? #1;"VIA ONE":INPUT #1,A$:? A$:GET #1,A:GET #1,B:? A,B:CLOSE #1
550 ? "550:";:INPUT #0,A:? A
560 ? "560:";:INPUT #8,A
570 ? "570:";:? 1,2;3,,4,:? 5
580 ? "580:";:? ,:? ;:? ;;1;;2
590 ? "590:";:POKE 201,3:? "ABCD","A","AB","",1:POKE 201,255:? 1,2:POKE 201,1:? 1,2,,3:POKE 201,2:? 1,22,333:POKE 201,10
600 ? "600:";:C$="X":C$(200)="X":C$(2)=C$:? C$,C$,1
610 ? "610:";:? 1;2/0;3
620 ? "620:";:? #0;"ZERO"
630 ? "630:";:? #16;"SIXTEEN"
640 ? "640:";:? #32;"X"
650 ? "650:";:? #256;"X"
660 ? "660:";:? #-1;"X"
670 ? "670:";:? #6;"X"
680 ? "680:";:? #9;"X"
690 ? "690:";:PUT 65,66,155:PUT #16,67:PUT 321:PUT 155
700 ? "700:";:PUT -1
710 ? "710:";:CLOSE #8
720 ? "720:";:STATUS #0,A:? A
730 ? "730:";:STATUS #3,A:? A
740 ? "740:";:? -0,0*-1,-(0),INT(-0.5),TRUNC(-0.5),FRAC(-2),SGN(0),ABS(-0),-1*0.01,0/5
750 END
20000 DATA 1, 2,+3,-4E1,5 ,,7
20010 DATA ,"A,B" , ,
20020 DATA
20025 #TABLE
20030 X=1:DATA A:B,C
20040 IF 0 THEN DATA HIDDEN
20050 REM DATA NO
30000 ? "ERROR ";ERR;" AT ";ERL:TRAP 30000:GOTO ERL+10
