export { LoadingState as default } from "@/components/ui/states";
