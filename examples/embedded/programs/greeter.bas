' Rust stands in for the PROC, and for machine code at 1536.
dim reply$(40)
exec shout, "hello", 3
print reply$; " "; usr(1536, 12, 18)
end

proc shout, word$(10), times
endproc
