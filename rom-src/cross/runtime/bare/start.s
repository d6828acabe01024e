| Starts a program that has no firmware under it: calls main, then stops with its result in D0.
| The other vectors are zero, so that an exception is reported and cannot pass for a result.

	.section .vectors, "a"
	.long	__stack_top, _start
	.fill	254, 4, 0

	.text
	.globl	_start, __panicked
_start:
	jsr	main
	stop	#0x2700

__panicked:
	illegal
