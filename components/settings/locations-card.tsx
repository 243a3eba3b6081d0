import { ArrowDown, ArrowUp, Ellipsis, Plus, TextCursorInput, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useLocations } from "@/components/locations/use-locations";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Menu, MenuItem } from "@/components/ui/menu";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { type Location, MAIN, SET_ASIDE } from "@/lib/stock/records/location";
import { AddLocationDialog, DeleteLocationDialog, RenameLocationDialog } from "./location-dialogs";

export function LocationsCard(): ReactNode {
  const t = useTranslations("settings.locations");
  const mayEdit = useShop().can("owner");
  const { all, selling, several } = useLocations();
  const reorder = useShopAction("editLocation");
  const [adding, setAdding] = useState(false);

  /** Only the order of those that sell matters, so each trades places with a neighbour among them. */
  function toward(location: Location, step: 1 | -1): (() => void) | undefined {
    const neighbour = location.sells ? selling[selling.indexOf(location) + step] : undefined;
    return neighbour && (() => void reorder.run({ id: location.id, position: neighbour.position }));
  }

  return (
    <Card>
      <CardHeader
        title={t("title")}
        description={t(several ? "helpSeveral" : "help")}
        actions={
          mayEdit && (
            <Button onClick={() => setAdding(true)}>
              <Plus />
              {t("add")}
            </Button>
          )
        }
      />
      <ol aria-label={t("title")} className="divide-y">
        {all.map((location) => (
          <li key={location.id} className="flex min-h-12 items-center gap-2 py-1 pr-2 pl-4">
            <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
              <ShopLink path="/inventory" params={{ location: location.id, view: "here" }}>
                {location.name}
              </ShopLink>
              <span className="wrap-anywhere font-mono text-muted text-xs">{location.id}</span>
              {!location.sells && <Badge>{t("doesNotSell")}</Badge>}
            </div>
            {mayEdit && <Actions location={location} onUp={toward(location, -1)} onDown={toward(location, 1)} />}
          </li>
        ))}
      </ol>
      <RefusalNotice refusal={reorder.refusal} className="m-3" />
      {adding && <AddLocationDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}

function Actions({
  location,
  onUp,
  onDown,
}: {
  location: Location;
  onUp?: () => void;
  onDown?: () => void;
}): ReactNode {
  const t = useTranslations("settings.locations");
  const [open, setOpen] = useState<"rename" | "delete" | null>(null);
  const Opened = open === "rename" ? RenameLocationDialog : DeleteLocationDialog;
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={t("menu", { name: location.name })}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => setOpen("rename")}>
          <TextCursorInput />
          {t("rename")}
        </MenuItem>
        {onUp && (
          <MenuItem onSelect={onUp}>
            <ArrowUp />
            {t("earlier")}
          </MenuItem>
        )}
        {onDown && (
          <MenuItem onSelect={onDown}>
            <ArrowDown />
            {t("later")}
          </MenuItem>
        )}
        {location.id !== MAIN && location.id !== SET_ASIDE && (
          <MenuItem danger onSelect={() => setOpen("delete")}>
            <Trash2 />
            {t("delete")}
          </MenuItem>
        )}
      </Menu>
      {open && <Opened location={location} onClose={() => setOpen(null)} />}
    </>
  );
}
