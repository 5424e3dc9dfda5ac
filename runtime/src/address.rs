//! Memory locations by the names that Atari's manuals give them.

macro_rules! locations {
    ($(fn $lookup:ident { $($name:ident = $address:literal,)* })*) => {$(
        $(#[doc = concat!("Location ", stringify!($address), ".")] pub const $name: u16 = $address;)*

        fn $lookup(address: u16) -> Option<&'static str> {
            match address { $($address => Some(stringify!($name)),)* _ => None }
        }
    )*};
}

/// The name of a location. A register with two names has the one under which it is written.
pub fn name(address: u16) -> Option<&'static str> {
    usual_name(address)
}

/// The name of a location that is being read.
pub fn name_when_read(address: u16) -> Option<&'static str> {
    read_register_name(address).or_else(|| usual_name(address))
}

locations! {
    fn usual_name {
        // The OS's zero page
        WARMST = 0x08, BOOT = 0x09, DOSVEC = 0x0A, DOSINI = 0x0C, APPMHI = 0x0E, POKMSK = 0x10, BRKKEY = 0x11,
        RTCLOK = 0x12, ICHIDZ = 0x20, ICDNOZ = 0x21, ICCOMZ = 0x22, ICSTAZ = 0x23, ICBALZ = 0x24, ICPTLZ = 0x26,
        ICBLLZ = 0x28, ICAX1Z = 0x2A, ICAX2Z = 0x2B, ICIDNO = 0x2E, CIOCHR = 0x2F, SIO_STATUS = 0x30, SOUNDR = 0x41, CRITIC = 0x42,
        DSTAT = 0x4C, ATRACT = 0x4D, DRKMSK = 0x4E, COLRSH = 0x4F, LMARGN = 0x52, RMARGN = 0x53, ROWCRS = 0x54,
        COLCRS = 0x55, DINDEX = 0x57, SAVMSC = 0x58, OLDROW = 0x5A, OLDCOL = 0x5B, OLDCHR = 0x5D, OLDADR = 0x5E,
        FKDEF = 0x60, PALNTS = 0x62, LOGCOL = 0x63, ADRESS = 0x64, SAVADR = 0x68, RAMTOP = 0x6A, BUFCNT = 0x6B, BUFSTR = 0x6C,
        KEYDEF = 0x79, SWPFLG = 0x7B, HOLDCH = 0x7C,
        // BASIC's zero page
        LOMEM = 0x80, VNTP = 0x82, VNTD = 0x84, VVTP = 0x86, STMTAB = 0x88, STMCUR = 0x8A, STARP = 0x8C,
        RUNSTK = 0x8E, BASIC_MEMTOP = 0x90, COX = 0x94, SCANT = 0xAF, ENTDTD = 0xB4, PROMPT = 0xC2, COLOR = 0xC8, DATAD = 0xB6, DATALN = 0xB7, STOPLN = 0xBA, TRAPLN = 0xBC, ERRSAV = 0xC3, PTABW = 0xC9,
        FR0 = 0xD4, FR1 = 0xE0, CIX = 0xF2, INBUFF = 0xF3, RADFLG = 0xFB, FLPTR = 0xFC,
        // Interrupt vectors and timers
        VDSLST = 0x0200, VPRCED = 0x0202, VINTER = 0x0204, VBREAK = 0x0206, VKEYBD = 0x0208, VSERIN = 0x020A,
        VSEROR = 0x020C, VSEROC = 0x020E, VTIMR1 = 0x0210, VTIMR2 = 0x0212, VTIMR4 = 0x0214, VIMIRQ = 0x0216,
        CDTMV1 = 0x0218, CDTMV2 = 0x021A, CDTMV3 = 0x021C, CDTMV4 = 0x021E, CDTMV5 = 0x0220, VVBLKI = 0x0222,
        VVBLKD = 0x0224, CDTMA1 = 0x0226, CDTMA2 = 0x0228, CDTMF3 = 0x022A, SRTIMR = 0x022B, CDTMF4 = 0x022C,
        CDTMF5 = 0x022E, BRKKY = 0x0236,
        // Shadow registers and the handlers' variables
        SDMCTL = 0x022F, SDLSTL = 0x0230, SDLSTH = 0x0231, SSKCTL = 0x0232, LPENH = 0x0234, LPENV = 0x0235,
        COLDST = 0x0244, DSKTIM = 0x0246, CHSALT = 0x026B, VSFLAG = 0x026C, KEYDIS = 0x026D, FINE = 0x026E,
        GPRIOR = 0x026F, PADDL0 = 0x0270, PADDL1 = 0x0271, PADDL2 = 0x0272, PADDL3 = 0x0273, PADDL4 = 0x0274,
        STICK0 = 0x0278, STICK1 = 0x0279, STICK2 = 0x027A, STICK3 = 0x027B, PTRIG0 = 0x027C, PTRIG1 = 0x027D,
        PTRIG2 = 0x027E, PTRIG3 = 0x027F, PTRIG4 = 0x0280, STRIG0 = 0x0284, STRIG1 = 0x0285, STRIG2 = 0x0286,
        STRIG3 = 0x0287, TXTROW = 0x0290, TXTCOL = 0x0291, TINDEX = 0x0293, TXTMSC = 0x0294, TXTOLD = 0x0296,
        DMASK = 0x02A0, ESCFLG = 0x02A2, TABMAP = 0x02A3, LOGMAP = 0x02B2, INVFLG = 0x02B6, FILFLG = 0x02B7,
        SCRFLG = 0x02BB, SHFLOK = 0x02BE, BOTSCR = 0x02BF, PCOLR0 = 0x02C0, PCOLR1 = 0x02C1, PCOLR2 = 0x02C2,
        PCOLR3 = 0x02C3, COLOR0 = 0x02C4, COLOR1 = 0x02C5, COLOR2 = 0x02C6, COLOR3 = 0x02C7, COLOR4 = 0x02C8,
        DSCTLN = 0x02D5, KRPDEL = 0x02D9, KEYREP = 0x02DA, NOCLIK = 0x02DB, HELPFG = 0x02DC, DMASAV = 0x02DD,
        RUNAD = 0x02E0, INITAD = 0x02E2, RAMSIZ = 0x02E4, MEMTOP = 0x02E5, MEMLO = 0x02E7, DVSTAT = 0x02EA,
        CRSINH = 0x02F0, KEYDEL = 0x02F1, CH1 = 0x02F2, CHACT = 0x02F3, CHBAS = 0x02F4, NEWROW = 0x02F5,
        NEWCOL = 0x02F6, CHAR = 0x02FA, ATACHR = 0x02FB, CH = 0x02FC, FILDAT = 0x02FD, DSPFLG = 0x02FE,
        SSFLAG = 0x02FF,
        // Devices
        DDEVIC = 0x0300, DUNIT = 0x0301, DCOMND = 0x0302, DSTATS = 0x0303, DBUFLO = 0x0304, DTIMLO = 0x0306,
        DBYTLO = 0x0308, DAUX1 = 0x030A, PTIMOT = 0x0314,
        HATABS = 0x031A, PUPBT1 = 0x033D, ICHID = 0x0340, ICDNO = 0x0341, ICCOM = 0x0342, ICSTA = 0x0343,
        ICBAL = 0x0344, ICBAH = 0x0345, ICPTL = 0x0346, ICPTH = 0x0347, ICBLL = 0x0348, ICBLH = 0x0349,
        ICAX1 = 0x034A, ICAX2 = 0x034B, ICAX3 = 0x034C, ICAX4 = 0x034D, ICAX5 = 0x034E, ICAX6 = 0x034F,
        BASICF = 0x03F8, GINTLK = 0x03FA, LBUFF = 0x0580,
        // GTIA, as written
        HPOSP0 = 0xD000, HPOSP1 = 0xD001, HPOSP2 = 0xD002, HPOSP3 = 0xD003, HPOSM0 = 0xD004, HPOSM1 = 0xD005,
        HPOSM2 = 0xD006, HPOSM3 = 0xD007, SIZEP0 = 0xD008, SIZEP1 = 0xD009, SIZEP2 = 0xD00A, SIZEP3 = 0xD00B,
        SIZEM = 0xD00C, GRAFP0 = 0xD00D, GRAFP1 = 0xD00E, GRAFP2 = 0xD00F, GRAFP3 = 0xD010, GRAFM = 0xD011,
        COLPM0 = 0xD012, COLPM1 = 0xD013, COLPM2 = 0xD014, COLPM3 = 0xD015, COLPF0 = 0xD016, COLPF1 = 0xD017,
        COLPF2 = 0xD018, COLPF3 = 0xD019, COLBK = 0xD01A, PRIOR = 0xD01B, VDELAY = 0xD01C, GRACTL = 0xD01D,
        HITCLR = 0xD01E, CONSOL = 0xD01F,
        // POKEY, as written
        AUDF1 = 0xD200, AUDC1 = 0xD201, AUDF2 = 0xD202, AUDC2 = 0xD203, AUDF3 = 0xD204, AUDC3 = 0xD205,
        AUDF4 = 0xD206, AUDC4 = 0xD207, AUDCTL = 0xD208, STIMER = 0xD209, SKRES = 0xD20A, POTGO = 0xD20B,
        IRQEN = 0xD20E, SKCTL = 0xD20F,
        // PIA
        PORTA = 0xD300, PORTB = 0xD301, PACTL = 0xD302, PBCTL = 0xD303,
        // ANTIC
        DMACTL = 0xD400, CHACTL = 0xD401, DLISTL = 0xD402, DLISTH = 0xD403, HSCROL = 0xD404, VSCROL = 0xD405,
        PMBASE = 0xD407, CHBASE = 0xD409, WSYNC = 0xD40A, VCOUNT = 0xD40B, PENH = 0xD40C, PENV = 0xD40D,
        NMIEN = 0xD40E, NMIRES = 0xD40F,
        // ROM
        INTERNATIONAL_FONT = 0xCC00, AFP = 0xD800, FASC = 0xD8E6, IFP = 0xD9AA, FPI = 0xD9D2, ZFR0 = 0xDA44,
        ZF1 = 0xDA46, FSUB = 0xDA60, FADD = 0xDA66, FMUL = 0xDADB, FDIV = 0xDB28, PLYEVL = 0xDD40, FLD0R = 0xDD89,
        FLD0P = 0xDD8D, FLD1R = 0xDD98, FLD1P = 0xDD9C, FST0R = 0xDDA7, FST0P = 0xDDAB, FMOVE = 0xDDB6,
        EXP = 0xDDC0, EXP10 = 0xDDCC, LOG = 0xDECD, LOG10 = 0xDED1, FONT = 0xE000, EDITRV = 0xE400, SCRENV = 0xE410,
        KEYBDV = 0xE420, PRINTV = 0xE430, CASETV = 0xE440, DISKIV = 0xE450, DSKINV = 0xE453, CIOV = 0xE456, SIOV = 0xE459,
        SETVBV = 0xE45C, SYSVBV = 0xE45F, XITVBV = 0xE462, SIOINV = 0xE465, BLKBDV = 0xE471, WARMSV = 0xE474,
        COLDSV = 0xE477, SENDEV = 0xE468, INTINV = 0xE46B, CIOINV = 0xE46E, RBLOKV = 0xE47A, CSOPIV = 0xE47D,
        PHENTV = 0xE486, PHUNLV = 0xE489, PHINIV = 0xE48C,
    }
    fn read_register_name {
        M0PF = 0xD000, M1PF = 0xD001, M2PF = 0xD002, M3PF = 0xD003, P0PF = 0xD004, P1PF = 0xD005, P2PF = 0xD006,
        P3PF = 0xD007, M0PL = 0xD008, M1PL = 0xD009, M2PL = 0xD00A, M3PL = 0xD00B, P0PL = 0xD00C, P1PL = 0xD00D,
        P2PL = 0xD00E, P3PL = 0xD00F, TRIG0 = 0xD010, TRIG1 = 0xD011, TRIG2 = 0xD012, TRIG3 = 0xD013, PAL = 0xD014,
        POT0 = 0xD200, POT1 = 0xD201, POT2 = 0xD202, POT3 = 0xD203, POT4 = 0xD204, POT5 = 0xD205, POT6 = 0xD206,
        POT7 = 0xD207, ALLPOT = 0xD208, KBCODE = 0xD209, RANDOM = 0xD20A, IRQST = 0xD20E, SKSTAT = 0xD20F,
        NMIST = 0xD40F,
    }
}
