import type { VendorName } from "../settings.ts";
import type { Vendor } from "./driver.ts";
import { franka } from "./franka.ts";
import { kinova } from "./kinova.ts";
import { ur } from "./ur.ts";
import { xarm } from "./xarm.ts";

/** By the name that `sim --driver` takes. */
export const VENDORS: Record<VendorName, Vendor> = { ur, franka, kinova, xarm };
