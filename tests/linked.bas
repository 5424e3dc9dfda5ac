dim grid(2,3), name$(5), late$(1)
level = 1: speed = 2: name$ = "ANN": grid(1,2) = 7
pause 5
print level * 2; " "; name$; " "; grid(2,3); " "; peek(1536)
for level = 1 to 9
  exec visit, level / 2, name$(1,2)
  print level;
next level
print " "; usr(1600, 300, 5); " "; usr(peek(1537) + 1600)
exec refuse
print "NOT REACHED"
end

proc visit, half, start$(5)
  print "THE BODY"
endproc

proc refuse
endproc
