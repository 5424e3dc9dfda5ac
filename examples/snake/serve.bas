' Shows the score, and puts an apple on a free cell.
proc Serve
  poke @Attract, 0
  sound 0, 60, 10, 8
  position 0, 0 : print #6; "SCORE "; Score
  repeat
    Spot = Screen + @Columns + rand(@Cells - @Columns)
  until not peek(Spot)
  poke Spot, @Apple
endproc
