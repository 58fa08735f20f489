module app {
    requires lib;
    uses Runnable;
}
