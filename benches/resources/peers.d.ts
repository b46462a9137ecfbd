// These are installed only for `cargo xtask resources`, and so have no types when the tests run.

declare module "deepslate";
declare module "fflate";
