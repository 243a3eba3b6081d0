import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { type Location, locationIdFor } from "@/lib/stock/records/location";

interface LocationDialogProps {
  location: Location;
  onClose: () => void;
}

export function AddLocationDialog({ onClose }: Pick<LocationDialogProps, "onClose">): ReactNode {
  const t = useTranslations("settings.locations");
  const create = useShopAction("createLocation");
  const { everKept } = useLocations();
  const { name, field } = useName(create.pending || create.unanswered !== undefined);
  return (
    <Dialog title={t("add")} onClose={onClose}>
      <WriteForm
        action={create}
        input={({ sells }) =>
          name && { id: locationIdFor(name.text, everKept), name: name.text, sells: Boolean(sells) }
        }
        onDone={onClose}
        submitLabel={t("addSubmit")}
        onCancel={onClose}
      >
        {field}
        <div className="grid gap-1">
          <Checkbox name="sells" defaultChecked label={t("sells")} />
          <p className="text-muted text-xs">{t("sellsHint")}</p>
        </div>
      </WriteForm>
    </Dialog>
  );
}

export function RenameLocationDialog({ location, onClose }: LocationDialogProps): ReactNode {
  const t = useTranslations();
  const edit = useShopAction("editLocation");
  const { name, field } = useName(false, location);
  return (
    <Dialog title={t("settings.locations.rename")} onClose={onClose}>
      <WriteForm
        action={edit}
        input={() => name && { id: location.id, name: name.text }}
        onDone={onClose}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        {field}
      </WriteForm>
    </Dialog>
  );
}

export function DeleteLocationDialog({ location, onClose }: LocationDialogProps): ReactNode {
  const t = useTranslations("settings.locations");
  const remove = useShopAction("deleteLocation");
  return (
    <Dialog title={t("deleteQuestion", { name: location.name })} description={t("deleteHelp")} onClose={onClose}>
      <WriteForm
        action={remove}
        input={() => ({ id: location.id })}
        onDone={onClose}
        submitLabel={t("delete")}
        variant="danger"
        onCancel={onClose}
      />
    </Dialog>
  );
}

/** No `name` while another location has it, as a list could not tell them apart. Once `sent`, that may be this one. */
function useName(sent: boolean, own?: Location): { name?: { text: string }; field: ReactNode } {
  const t = useTranslations("settings.locations");
  const [typed, setTyped] = useState(own?.name ?? "");
  const text = typed.trim();
  const isTaken = useLocations().all.some(
    ({ id, name }) => id !== own?.id && name.toLowerCase() === text.toLowerCase(),
  );
  return {
    name: isTaken ? undefined : { text },
    field: (
      <Field label={t("name")} error={isTaken && !sent && t("taken")}>
        <Input
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          autoComplete="off"
          pattern=".*\S.*"
          maxLength={MAX_NAME_CHARACTERS}
          required
        />
      </Field>
    ),
  };
}
