.PHONY: stubs

# Rebuilds the embedded class library, its digest and docs/library.md.
stubs:
	jdk-stubs/build.sh
