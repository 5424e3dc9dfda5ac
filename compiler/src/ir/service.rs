//! The runtime's functions that generated code calls, with what the analyses need to know of each.

/// What a service gives back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Yields {
    Nothing,
    /// An `i64` from zero to this.
    Whole(u32),
    Number,
    Truth,
    /// Text, a channel, a place or the like.
    Other,
}

/// How a service uses the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// It is a free function.
    None,
    Reads,
    Changes,
    /// It changes the machine, and the moment at which it does can be seen or heard.
    Observed,
}

/// What an operand is to a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// The address at which it reads.
    Source,
    /// The address at which it writes.
    Target,
    /// How many bytes it reads or writes there.
    Length,
}

macro_rules! services {
    ($($access:ident { $($name:ident = $method:ident($($parameter:ident $(: $role:ident)?),*) $($fails:literal)? -> $yields:expr;)* })*) => {
        /// A function of the runtime.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Service { $($($name,)*)* }

        impl Service {
            pub fn method(self) -> &'static str {
                match self { $($(Self::$name => stringify!($method),)*)* }
            }

            pub fn parameters(self) -> &'static [&'static str] {
                match self { $($(Self::$name => &[$(stringify!($parameter)),*],)*)* }
            }

            /// What the operand at this index is to the service.
            pub fn role(self, index: usize) -> Role {
                let roles: &[&[Role]] = match self { $($(Self::$name => &[$(&[$(Role::$role)?]),*],)*)* };
                roles.get(index).and_then(|role| role.first().copied()).unwrap_or(Role::Value)
            }

            pub fn access(self) -> Access {
                match self { $($(Self::$name => Access::$access,)*)* }
            }

            pub fn can_fail(self) -> bool {
                match self { $($(Self::$name => !concat!($($fails)?).is_empty(),)*)* }
            }

            pub fn yields(self) -> Yields {
                use Yields::*;
                const BYTE: Yields = Whole(0xFF);
                const WORD: Yields = Whole(0xFFFF);
                match self { $($(Self::$name => $yields,)*)* }
            }
        }
    };
}

// A '?' marks those that can fail.
services! {
    None {
        Channel = channel(number) '?' -> Other;
        Past = past(value, limit, step) -> Truth;
    }
    Reads {
        Sin = sin(angle) '?' -> Number;
        Cos = cos(angle) '?' -> Number;
        Atn = atn(tangent) '?' -> Number;
        Tail = tail(name, first) '?' -> Other;
        Slice = slice(name, first, last) '?' -> Other;
        Len = len(text) '?' -> WORD;
        Adr = adr(text) '?' -> WORD;
        Fre = fre(ignored) -> WORD;
        Err = err() -> BYTE;
        NotedByte = noted_byte(stream) -> BYTE;
        Erl = erl() -> WORD;
        On = on(selector) -> Other;
        ForTestsFirst = for_tests_first() -> Truth;
    }
    Changes {
        Asc = asc(text) '?' -> BYTE;
        Chr = chr(code) '?' -> Other;
        Str = str(value) -> Other;
        Hex = hex(value) '?' -> Other;
        Val = val(text) '?' -> Number;
        Dec = dec(text) '?' -> WORD;
        Instr = instr(text, wanted, skip) '?' -> WORD;
        Uinstr = uinstr(text, wanted, skip) '?' -> WORD;
        Compare = compare(left, right) '?' -> Other;
        Assign = assign(name, text) '?' -> Nothing;
        AssignTail = assign_tail(name, first, text) '?' -> Nothing;
        AssignSlice = assign_slice(name, first, last, text) '?' -> Nothing;
        Dim = dim(name, last) '?' -> Other;
        Dim2d = dim_2d(name, row, column) '?' -> Other;
        DimString = dim_string(name, size) '?' -> Nothing;
        ReadNumber = read_number() '?' -> Number;
        ReadNextNumber = read_next_number() '?' -> Number;
        ReadNextText = read_next_text() '?' -> Other;
        ReadText = read_text() '?' -> Other;
        Restore = restore(line) '?' -> Nothing;
        RestoreAt = restore_at(line) -> Nothing;
        Rnd = rnd() -> Number;
        RndAfter = rnd_after(ignored) -> Number;
        Rand = rand(limit) -> Number;
        Degrees = degrees() -> Nothing;
        Radians = radians() -> Nothing;
        SetForTestsFirst = set_for_tests_first(on) -> Nothing;
        SetBreakIsError = set_break_is_error(on) -> Nothing;
        PointAtLine = point_at_line(line) -> Nothing;
        Clear = clear() -> Nothing;
        Trap = trap(line) '?' -> Nothing;
        TrapAt = trap_at(place) -> Nothing;
        Search = search(line) '?' -> Other;
        Push = push(frame) '?' -> Nothing;
        PushAt = push_at(frame, place) '?' -> Nothing;
        PushFor = push_for(counter) '?' -> Nothing;
        PushForAt = push_for_at(counter, limit, step, place) '?' -> Nothing;
        DropFor = drop_for(counter) -> Nothing;
        Pop = pop() -> Nothing;
        Next = next(counter, value) '?' -> Other;
        Until = until(done) '?' -> Other;
        Wend = wend() '?' -> Other;
        LoopBack = loop_back() '?' -> Other;
        Exit = exit() '?' -> Other;
        ResetTabs = reset_tabs() -> Nothing;
        Color = color(value) '?' -> Nothing;
        Fcolor = fcolor(value) '?' -> Nothing;
        Position = position(x, y) '?' -> Nothing;
    }
    Observed {
        Variable = variable(name) -> Number;
        SetVariable = set_variable(name, value) -> Nothing;
        NextVariable = next_variable(counter, name) '?' -> Other;
        CallRust = call_rust(function) '?' -> Nothing;
        Peek = peek(address: Source) '?' -> BYTE;
        Dpeek = dpeek(address: Source) '?' -> WORD;
        Poke = poke(address: Target, value) '?' -> Nothing;
        Dpoke = dpoke(address: Target, value) '?' -> Nothing;
        MoveUp = move_up(from: Source, to: Target, len: Length) '?' -> Nothing;
        MoveDown = move_down(from: Source, to: Target, len: Length) '?' -> Nothing;
        Usr = usr(arguments) '?' -> WORD;
        Stick = stick(port) '?' -> BYTE;
        Strig = strig(port) '?' -> BYTE;
        Paddle = paddle(port) '?' -> BYTE;
        Ptrig = ptrig(port) '?' -> BYTE;
        Time = time() -> Whole(0xFF_FFFF);
        TimeText = time_text() -> Other;
        SetTime = set_time(text) '?' -> Nothing;
        Probe = probe(statement, line, before, owed, arrival) '?' -> Nothing;
        PassLine = pass_line(line, cycles) '?' -> Nothing;
        PassMore = pass_more(cycles) '?' -> Nothing;
        Pause = pause(ticks) '?' -> Nothing;
        Print = print(stream, item) '?' -> Nothing;
        PrintLine = print_line(stream, item) '?' -> Nothing;
        Tab = tab(stream) '?' -> Nothing;
        NewLine = new_line(stream) '?' -> Nothing;
        BeginLprint = begin_lprint() '?' -> Other;
        EndLprint = end_lprint() '?' -> Nothing;
        BeginInput = begin_input(stream, prompt) '?' -> Nothing;
        InputNumber = input_number() '?' -> Number;
        InputText = input_text() '?' -> Other;
        Put = put(stream, value) '?' -> Nothing;
        Get = get(stream) '?' -> BYTE;
        GetKey = get_key() '?' -> BYTE;
        Inkey = inkey() '?' -> Other;
        PutNumber = put_number(stream, value) '?' -> Nothing;
        GetNumber = get_number(stream) '?' -> Number;
        Bput = bput(stream, address: Source, len: Length) '?' -> Nothing;
        Bget = bget(stream, address: Target, len: Length) '?' -> Nothing;
        Open = open(stream, mode, option, name) '?' -> Nothing;
        Close = close(stream) '?' -> Nothing;
        CloseAll = close_all() '?' -> Nothing;
        Status = status(stream) '?' -> BYTE;
        Note = note(stream) '?' -> WORD;
        Point = point(stream, sector, byte) '?' -> Nothing;
        Xio = xio(command, stream, mode, option, name) '?' -> Nothing;
        Dir = dir(name) '?' -> Nothing;
        Lock = lock(name) '?' -> Nothing;
        Unlock = unlock(name) '?' -> Nothing;
        Rename = rename(name) '?' -> Nothing;
        Delete = delete(name) '?' -> Nothing;
        Bload = bload(name) '?' -> Nothing;
        Brun = brun(name) '?' -> Nothing;
        Graphics = graphics(mode) '?' -> Nothing;
        Plot = plot(x, y) '?' -> Nothing;
        Drawto = drawto(x, y) '?' -> Nothing;
        Fillto = fillto(x, y) '?' -> Nothing;
        Locate = locate(x, y) '?' -> BYTE;
        Paint = paint(x, y) '?' -> Nothing;
        Circle = circle(x, y, radius) '?' -> Nothing;
        Ellipse = ellipse(x, y, width, height) '?' -> Nothing;
        Text = text(x, y, item) '?' -> Nothing;
        Cls = cls(stream) '?' -> Nothing;
        Setcolor = setcolor(register, hue, luminance) '?' -> Nothing;
        Sound = sound(voice, pitch, distortion, volume) '?' -> Nothing;
        Dsound = dsound(voice, pitch, distortion, volume) '?' -> Nothing;
        Silence = silence() '?' -> Nothing;
        List = list(first, last) '?' -> Nothing;
        ListTo = list_to(name, first, last) '?' -> Nothing;
        RunFile = run_file(name) '?' -> Other;
        Load = load(name) '?' -> Other;
        Enter = enter(name) '?' -> Other;
        Entered = entered() '?' -> Truth;
        Save = save(name) '?' -> Nothing;
        Dump = dump() '?' -> Nothing;
        DumpTo = dump_to(name) '?' -> Nothing;
        Stop = stop() -> Other;
        Unsupported = unsupported(statement) -> Other;
    }
}

impl Service {
    /// Whether it always takes the variables along.
    pub fn uses_variables(self) -> bool {
        matches!(self, Self::Usr | Self::Enter | Self::Entered | Self::Save | Self::Dump | Self::DumpTo)
    }

    /// Whether the operand at this index is an address.
    pub fn takes_address(self, index: usize) -> bool {
        matches!(self.role(index), Role::Source | Role::Target)
    }
}
