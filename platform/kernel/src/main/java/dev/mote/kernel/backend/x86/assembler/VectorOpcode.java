package dev.mote.kernel.backend.x86.assembler;

/** The vector instructions in use, by their names in the processor makers' manuals. */
public enum VectorOpcode {
  VMOVUPD_LOAD(1, 1, 1, 0x10),
  VMOVUPD_STORE(1, 1, 1, 0x11),
  VMOVSD(1, 3, 0, 0x10),
  VUNPCKLPD(1, 1, 1, 0x14),
  VUNPCKHPD(1, 1, 1, 0x15),
  VMOVHPD(1, 1, 0, 0x16),
  VMOVMSKPD(1, 1, 0, 0x50),
  VSQRTPD(1, 1, 1, 0x51),
  VANDPD(1, 1, 1, 0x54),
  VORPD(1, 1, 1, 0x56),
  VXORPD(1, 1, 1, 0x57),
  VADDPD(1, 1, 1, 0x58),
  VMULPD(1, 1, 1, 0x59),
  VSUBPD(1, 1, 1, 0x5C),
  VMINPD(1, 1, 1, 0x5D),
  VDIVPD(1, 1, 1, 0x5E),
  VMAXPD(1, 1, 1, 0x5F),
  VCMPPD(1, 1, 1, 0xC2),
  VPADDQ(1, 1, 1, 0xD4),
  VPMULUDQ(1, 1, 1, 0xF4),
  VCVTDQ2PD(1, 2, 0, 0xE6),
  VCVTTPD2DQ(1, 1, 1, 0xE6),
  VMOVSD_STORE(1, 3, 0, 0x11),
  VADDSD(1, 3, 0, 0x58),
  VMOVD(1, 1, 0, 0x6E),
  VMOVMSKPS(1, 0, 0, 0x50),
  VMULPS(1, 0, 0, 0x59),
  VSUBPS(1, 0, 0, 0x5C),
  VMINPS(1, 0, 0, 0x5D),
  VCMPPS(1, 0, 0, 0xC2),
  VPCMPEQD(1, 1, 0, 0x76),
  VPADDD(1, 1, 0, 0xFE),
  VANDNPS(1, 0, 0, 0x55),
  VADDPS(1, 0, 0, 0x58),
  VCVTPD2PS(1, 1, 1, 0x5A),
  VSHUFPS(1, 0, 0, 0xC6),
  VPSUBD(1, 1, 0, 0xFA),
  VPCMPD(3, 1, 0, 0x1F),
  VBLENDVPS(3, 1, 0, 0x4A),
  VCOMPRESSPS(2, 1, 0, 0x8A),
  VFMADD231PS(2, 1, 0, 0xB8),
  KMOVW_TO_GPR(1, 0, 0, 0x93),
  VCVTTPD2QQ(1, 1, 1, 0x7A),
  VCVTQQ2PD(1, 2, 1, 0xE6),
  KANDB(1, 1, 0, 0x41),
  KNOTB(1, 1, 0, 0x44),
  KORB(1, 1, 0, 0x45),
  KMOVB_FROM_GPR(1, 1, 0, 0x92),
  KMOVB_TO_GPR(1, 1, 0, 0x93),
  VPERMPS(2, 1, 0, 0x16),
  VPERMPD(2, 1, 1, 0x16),
  VPMOVZXDQ(2, 1, 0, 0x35),
  VBROADCASTSD_VEX(2, 1, 0, 0x19),
  VBROADCASTSD_EVEX(2, 1, 1, 0x19),
  VBROADCASTF128(2, 1, 0, 0x1A),
  VPCMPGTQ(2, 1, 0, 0x37),
  VPMOVM2Q(2, 2, 1, 0x38),
  VPMOVQ2M(2, 2, 1, 0x39),
  VPMINUD(2, 1, 0, 0x3B),
  VPMULLQ(2, 1, 1, 0x40),
  VPSRLVQ(2, 1, 1, 0x45),
  VPSLLVQ(2, 1, 1, 0x47),
  VPBROADCASTD(2, 1, 0, 0x58),
  VBLENDMPD(2, 1, 1, 0x65),
  VPERMT2PD(2, 1, 1, 0x7F),
  VEXPANDPD(2, 1, 1, 0x88),
  VCOMPRESSPD(2, 1, 1, 0x8A),
  VFMADD132PD(2, 1, 1, 0x98),
  VFMADD213PD(2, 1, 1, 0xA8),
  VFMADD231PD(2, 1, 1, 0xB8),
  VROUNDPD(3, 1, 1, 0x09),
  VSHUFF64X2(3, 1, 1, 0x23),
  VINSERTF128(3, 1, 0, 0x18),
  VINSERTF64X4(3, 1, 1, 0x1A),
  VPCMPUQ(3, 1, 1, 0x1E),
  VPTERNLOGQ(3, 1, 1, 0x25),
  VBLENDVPD(3, 1, 0, 0x4B);

  /** 1, 2 and 3 stand for the escapes 0F, 0F38 and 0F3A. */
  final int map;

  /** 1, 2 and 3 stand for the prefixes 66, F3 and F2. */
  final int prefix;

  /** The bit W. */
  final int wide;

  final int code;

  VectorOpcode(int map, int prefix, int wide, int code) {
    this.map = map;
    this.prefix = prefix;
    this.wide = wide;
    this.code = code;
  }
}
