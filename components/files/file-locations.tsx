import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LocationSelect } from "@/components/locations/location-select";
import { useLocations } from "@/components/locations/use-locations";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { firstOf } from "@/components/wording/first-of";
import type { FileLocation } from "@/lib/stock/imports";
import { CREATE, LEAVE_OUT, readLocationMap } from "@/lib/stock/imports/options";
import { type Choices, problemOf, type Upload } from "./use-upload";

const MAX_NAMED = 5;

interface FileLocationsProps {
  upload: Upload;
  onChange: (choices: Choices) => void;
}

/** Which of the shop's locations the file means. A shop with one hears of this only if the file names others. */
export function FileLocations({ upload, onChange }: FileLocationsProps): ReactNode {
  const t = useTranslations("files.locations");
  const format = useFormatter();
  const { several } = useLocations();
  const { choices, refusal, findings } = upload;
  const { locations = [], unplacedRows = 0 } = findings ?? {};
  const map = new Map(readLocationMap(choices.locationMap ?? ""));
  const isOpen = several || choices.createLocations || map.size > 0;
  const create = (): void => onChange({ ...choices, createLocations: true });

  if (!isOpen) {
    const names = locations.filter(({ how }) => how === "added").map(({ name }) => name);
    if (names.length === 0) return null;
    const list = format.list(firstOf(names, MAX_NAMED), { style: "narrow" });
    return (
      <Card className="flex flex-wrap items-center gap-2 px-4 py-3">
        <p className="wrap-anywhere min-w-56 flex-1">{t("addedUp", { count: names.length, list })}</p>
        <Button size="sm" onClick={create}>
          {t("create", { count: names.length })}
        </Button>
      </Card>
    );
  }

  const needsOne = problemOf(refusal)?.kind === "location_required" || unplacedRows > 0 || choices.location;
  if (!needsOne && locations.length === 0) return null;
  const unknown = locations.filter(({ how }) => how === "unknown").length;
  const undo = (): void => onChange({ ...choices, createLocations: undefined, locationMap: undefined });
  const choiceOf = ({ name, id, how }: FileLocation): string =>
    map.get(name) ?? (how === "created" ? CREATE : (id ?? ""));
  const choose = (name: string, to: string): void =>
    onChange({ ...choices, locationMap: [...map.set(name, to)].map((pair) => pair.join("=")).join("|") });

  return (
    <Card role="group" aria-label={t("title")}>
      <CardHeader
        title={t("title")}
        description={t("hint")}
        actions={
          !several ? (
            <Button size="sm" onClick={undo}>
              {t("addUp")}
            </Button>
          ) : (
            unknown > 0 &&
            !choices.createLocations && (
              <Button size="sm" onClick={create}>
                {t("create", { count: unknown })}
              </Button>
            )
          )
        }
      />
      <CardBody className="wrap-anywhere grid grid-cols-1 gap-3 sm:grid-cols-3">
        {locations.map((location) => (
          <Field key={location.name} label={location.name} error={choiceOf(location) === "" && t("unknown")}>
            <LocationSelect
              blank={choiceOf(location) === "" ? t("choose") : undefined}
              value={choiceOf(location)}
              onChange={({ target }) => choose(location.name, target.value)}
            >
              {location.how !== "matched" && <option value={CREATE}>{t("new")}</option>}
              <option value={LEAVE_OUT}>{t("leaveOut")}</option>
            </LocationSelect>
          </Field>
        ))}
        {needsOne && (
          <Field label={t(locations.length > 0 ? "ofTheRest" : "ofFile")}>
            <LocationSelect
              blank={t("choose")}
              value={choices.location ?? ""}
              onChange={({ target }) => onChange({ ...choices, location: target.value || undefined })}
            />
          </Field>
        )}
      </CardBody>
    </Card>
  );
}
