' SNAKE, a ten-liner. Steer with the stick, eat the apples, and touch nothing else.
$options +optimize, optimize=-convert_percent-const_replace

$define Columns = 20
$define Cells = 480
$define Attract = 77
' Screen codes. In GRAPHICS 1 the top two bits pick the colour.
$define Wall = $83
$define Body = $6F
$define Apple = $0A

' The snake's cells are a ring, from Tail to Head.
dim Ring(@Cells - 1), Turn(15)
Turn(14) = -@Columns : Turn(13) = @Columns
Turn(11) = -1 : Turn(7) = 1

do
  graphics 17
  setcolor 0, 3, 8
  Screen = dpeek(88)
  for Cell = @Columns to 2 * @Columns - 1
    poke Screen + Cell, @Wall
    poke Screen + Cell + @Cells - 2 * @Columns, @Wall
  next Cell
  for Cell = 3 * @Columns to @Cells - @Columns step @Columns
    dpoke Screen + Cell - 1, @Wall * 257
  next Cell
  poke Screen + 2 * @Columns, @Wall

  Score = 0 : Head = 0 : Tail = 0 : Heading = 1 : Growth = 3
  Place = Screen + 12 * @Columns + 2
  Ring(0) = Place
  exec Serve

  repeat
    pause 2 + (Score < 10) + 2 * (Score < 20)
    sound
    ' It cannot turn back on itself.
    Wish = Turn(stick(0))
    if Wish and Wish + Heading then Heading = Wish
    Place = Place + Heading
    Found = peek(Place)
    poke Place, @Body
    Head = (Head + 1) mod @Cells
    Ring(Head) = Place
    if Found = @Apple
      Score = Score + 1 : Growth = Growth + 2
      exec Serve
    endif
    if Growth
      Growth = Growth - 1
    else
      poke Ring(Tail), 0
      Tail = (Tail + 1) mod @Cells
    endif
  until Found > @Apple

  if Score > Best then Best = Score
  position 5, 9 : print #6; "GAME OVER"
  position 5, 11 : print #6; "BEST "; Best
  position 5, 13 : print #6; "PRESS FIRE"
  for Loudness = 15 to 0 step -1
    sound 0, 90, 8, Loudness : pause 2
  next Loudness
  while strig(0) : wend
loop

$include "serve.bas"
