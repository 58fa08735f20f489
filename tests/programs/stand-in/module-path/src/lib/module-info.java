module lib {
    exports lib;
    provides Runnable with lib.hidden.Secret;
}
