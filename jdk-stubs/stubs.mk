.PHONY: stubs lint-stubs

# Rebuilds the embedded class library, its digest and its list of classes.
stubs: test-tools
	jdk-stubs/build.sh

lint-stubs: test-tools
	jdk-stubs/build.sh --check
	shellcheck jdk-stubs/build.sh
